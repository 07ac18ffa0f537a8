import { randomBytes } from 'node:crypto';
import { HttpError } from './http-error';
import { icon, script, style } from './page.generated';
import type { Reply } from './response';

const ASSETS = new Map([
  ['script', { type: 'text/javascript', body: script }],
  ['style', { type: 'text/css', body: style }],
  ['icon', { type: 'image/svg+xml', body: icon }],
]);

/** One of the files that the page loads. */
export function assetReply(name: string): Reply {
  const asset = ASSETS.get(name);
  if (!asset) throw new HttpError(404, 'The console has no such file.');
  return { status: 200, ...asset };
}

/** The page. Its links are only queries, so they hold under any path, and through a proxy that changes the path. */
export function pageReply(): Reply {
  const nonce = randomBytes(16).toString('base64');
  const body = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <title>Headgate console</title>
    <link rel="icon" href="?asset=icon">
    <link rel="stylesheet" href="?asset=style" nonce="${nonce}">
    <script defer src="?asset=script" nonce="${nonce}"></script>
  </head>
  <body><noscript>The console needs JavaScript.</noscript></body>
</html>
`;
  const sources = `script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; img-src 'self'; connect-src 'self'`;
  return { status: 200, type: 'text/html', body, sources };
}
