import { misuse } from '../exit';

/** The parts of a Redis URL. */
export interface RedisAddress {
  url: string;
  /** The host and port, which are all that may be printed. */
  shown: string;
  host: string;
  port: number;
  tls: boolean;
  database: number;
  login: { username?: string; password?: string };
}

const DEFAULT_PORT = 6379;
const FORM =
  'The Redis URL is not valid. Use redis://user:password@host:6379/0, or rediss:// for TLS. ' +
  'In a password, write / as %2F, # as %23, ? as %3F and % as %25.';

/** Takes `host:port` too. Its errors never quote the text, since any part of a broken URL may be its password. */
export function parseRedisUrl(given: string | undefined): RedisAddress {
  const text = given?.trim();
  if (!text) throw misuse('Say where Redis is: pass --redis redis://host:6379, or set REDIS_URL.');
  try {
    const url = new URL(text.includes('://') ? text : `redis://${text}`);
    const { protocol, hostname, pathname, search, hash } = url;
    // An unescaped / ? or # ends the host early, and part of the password would be looked up as its name.
    if (/^rediss?:$/.test(protocol) && hostname && /^\/?\d*$/.test(pathname + search + hash)) {
      const [username, password] = [url.username, url.password].map(
        (part) => decodeURIComponent(part) || undefined,
      );
      const port = Number(url.port || DEFAULT_PORT);
      return {
        url: url.href,
        shown: `${hostname}:${port}`,
        host: hostname.replace(/^\[|\]$/g, ''),
        port,
        tls: protocol === 'rediss:',
        database: Number(pathname.slice(1)),
        login: { username, password },
      };
    }
  } catch {
    // The error would quote the URL.
  }
  throw misuse(FORM);
}

/** The login in an argument that was meant as a URL, however broken that is. */
const TYPED_LOGIN = /(?:^.*?:\/\/|^--[\w-]+=|^(?=.*:))(.+@)/s;

/** An error's message, without the user name and password of any URL among the `args` that it may quote. */
export function withoutLogins(message: string, args: readonly string[]): string {
  const logins = args.flatMap((arg) => TYPED_LOGIN.exec(arg)?.[1] ?? []);
  return logins.reduce((rest, login) => rest.replaceAll(login, '…@'), message);
}
