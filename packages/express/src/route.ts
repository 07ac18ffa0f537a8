// `req.route.path` is relative to its router, and `req.baseUrl` is as the client wrote it, with parameter values.
// Express has no public way to learn the templates of the mounts above a route, so they are read from its routers.
import type { Request } from 'express';

type Path = string | RegExp | Path[];

interface App {
  parent?: App;
  mountpath: Path;
  /** Express 4, where reading `router` throws. */
  _router?: { stack: Layer[] };
  router: { stack: Layer[] };
}

interface Layer {
  name: string;
  route?: unknown;
  handle: { stack?: Layer[] };
  /** Express 4. */
  regexp?: RegExp;
  keys: { name: string | number }[];
  /** Express 5. Its early routers have no `rawPath`. */
  slash?: boolean;
  matchers: ((path: string) => { path: string; params: object } | false)[];
  rawPath?: Path;
}

/** A mount's share of the base URL, and its template if that can be told. */
interface Mount {
  text: string;
  template: string | undefined;
}

/** The full template of the request's route, or undefined if no chain of mounts leads to it. */
export function routeTemplate(req: Request): string | undefined {
  const route: { path: Path } | undefined = req.route;
  if (route === undefined) return undefined;
  const apps: App[] = [];
  for (let app = req.app as unknown as App | undefined; app; app = app.parent) apps.unshift(app);
  const prefix = prefixOf(route, stackOf(apps[0]), apps.slice(1), req.baseUrl);
  return prefix === undefined ? undefined : prefix + describe(route.path);
}

function stackOf(app: App): Layer[] {
  return (app._router ?? app.router).stack;
}

/** The templates of the mounts that lead from `stack` through `subApps` to the route, and use up `base`. */
function prefixOf(route: object, stack: Layer[], subApps: App[], base: string): string | undefined {
  for (const layer of stack) {
    if (layer.route === route && base === '') return '';
    const router = layer.handle.stack;
    if (layer.route || (!router && subApps.length === 0)) continue;
    const mount = matchMount(layer, base || '/');
    if (mount?.template === undefined || (!router && !mountsApp(layer, mount.template, subApps[0]))) continue;
    const below = base.slice(trim(mount.text).length);
    const rest = router
      ? prefixOf(route, router, subApps, below)
      : prefixOf(route, stackOf(subApps[0]), subApps.slice(1), below);
    if (rest !== undefined) return trim(mount.template) + rest;
  }
  return undefined;
}

/** Express hides a sub-app in a function. Where a minifier has taken that function's name, the path tells. */
function mountsApp({ name }: Layer, template: string, { mountpath }: App): boolean {
  return name === 'mounted_app' || trim(template).toLowerCase() === trim(describe(mountpath)).toLowerCase();
}

function matchMount(layer: Layer, base: string): Mount | undefined {
  if (layer.slash) return { text: '', template: '' };
  if (layer.regexp) {
    const match = layer.regexp.exec(base);
    return match ? { text: match[0], template: decompile(layer.regexp, layer.keys) } : undefined;
  }
  for (const matcher of layer.matchers) {
    const match = matcher(base);
    if (!match) continue;
    if (layer.rawPath !== undefined) return { text: match.path, template: describe(layer.rawPath) };
    // Only the matcher of a path, unlike that of a regular expression, gives parameters without a prototype.
    const isLiteral = Object.getPrototypeOf(match.params) === null && Object.keys(match.params).length === 0;
    return { text: match.path, template: isLiteral ? match.path.toLowerCase() : undefined };
  }
  return undefined;
}

/** Express 4 keeps only a mount's regular expression. What is not plain text or a parameter stays as it is. */
function decompile({ source }: RegExp, keys: Layer['keys']): string {
  let index = 0;
  return source
    .replace(/(?<=^|\|)\^|\\\/\?\(\?=\\\/\|\$\)/g, '')
    .replace(/\(\?:(\\\/)?\(\[\^\\?\/\]\+\?\)\)/g, (_, slash = '') => `${slash}:${keys[index++]?.name}`)
    .replace(/\\([/.-])/g, '$1');
}

function describe(path: Path): string {
  return Array.isArray(path) ? path.map(describe).join('|') : String(path);
}

function trim(path: string): string {
  return path.endsWith('/') ? path.slice(0, -1) : path;
}
