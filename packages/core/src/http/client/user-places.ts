// Where authentication libraries leave the signed-in user.
import type { UserPlace } from '../framework';

/** What apps and Passport keep in a session. */
export interface Session {
  passport?: { user?: unknown };
  user?: unknown;
  userId?: unknown;
  user_id?: unknown;
}

/** What authentication libraries add to a request. */
interface Authenticated {
  user?: unknown;
  auth?: { token?: unknown; payload?: unknown; user?: unknown; password?: unknown } | null;
  oidc?: { user?: unknown };
  session?: Session;
}

/** The user, or the id of the user, that a session holds. */
export function userInSession(session: Session | null | undefined): unknown {
  return session && (session.passport?.user ?? session.user ?? session.userId ?? session.user_id);
}

/** The places in a framework whose handlers get the request first, under that name. */
export function userPlacesOn(request: string): UserPlace[] {
  return [
    { name: `${request}.user`, read: ([req]) => (req as Authenticated).user },
    { name: `${request}.auth`, read: ([req]) => userInAuth((req as Authenticated).auth) },
    { name: `${request}.oidc.user`, read: ([req]) => (req as Authenticated).oidc?.user },
    {
      name: `the user in ${request}.session`,
      read: ([req]) => userInSession((req as Authenticated).session),
    },
  ];
}

/** express-jwt leaves a token's claims, express-oauth2-jwt-bearer the whole token, and express-basic-auth a login. */
function userInAuth(auth: Authenticated['auth']): unknown {
  if (auth?.token !== undefined) return auth.payload ?? auth;
  return auth?.password === undefined ? auth : auth.user;
}
