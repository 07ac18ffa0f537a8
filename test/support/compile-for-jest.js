// Compiles TypeScript for jest, as tsc does but with no type check. The cache key leaves the jest project out, so that a
// file is compiled once for all of them, and the compiler is loaded only for a file that is not in the cache.
const { createHash } = require('node:crypto');
const { readFileSync } = require('node:fs');
const { compilerOptions } = require('../../tsconfig.base.json');
const { version } = require('typescript/package.json');

const SET_UP = JSON.stringify([readFileSync(__filename, 'utf8'), compilerOptions, version]);

exports.getCacheKey = (source, path, { instrument }) =>
  createHash('sha1')
    .update(JSON.stringify([SET_UP, source, path, instrument]))
    .digest('hex');

exports.process = (source, fileName) => {
  const { outputText, diagnostics } = require('typescript').transpileModule(source, {
    fileName,
    compilerOptions: { ...compilerOptions, module: 'commonjs', declaration: false, inlineSourceMap: true },
    reportDiagnostics: true,
  });
  if (diagnostics.length > 0) throw new SyntaxError(`${fileName}: ${diagnostics[0].messageText}`);
  return { code: outputText };
};
