// Usage: node scripts/check-samples.mjs [<markdown file>...]
// Type-checks each ```ts block of the docs as an ES module of its own, against the built packages.
// A block marked ```ts nextjs is left to Next.js, which compiles it in the packaging suite.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import ts from 'typescript';
import { packageNames, root } from './run.mjs';

const FENCE = /^[ \t]*(`{3,})(\w*)(.*)\n([^]*?)^[ \t]*\1[ \t]*$/gm;

const options = {
  target: ts.ScriptTarget.ES2022,
  lib: ['lib.es2023.d.ts'],
  module: ts.ModuleKind.Node16,
  types: ['node', 'jest'],
  typeRoots: [join(root, 'node_modules/@types')],
  strict: true,
  skipLibCheck: true,
  noEmit: true,
};

function allDocs() {
  const inside = (folder, options) =>
    readdirSync(join(root, folder), options).map((name) => join(folder, name));
  return [
    'README.md',
    ...inside('docs', { recursive: true }).filter((path) => path.endsWith('.md')),
    ...packageNames.map((name) => `packages/${name}/README.md`),
  ].map((path) => join(root, path));
}

/** Each sample is padded with blank lines, so that its line numbers are the doc's. */
function samplesOf(doc) {
  const text = readFileSync(doc, 'utf8').replaceAll('\r\n', '\n');
  return [...text.matchAll(FENCE)]
    .filter(([, , language]) => language === 'ts' || language === 'typescript')
    .filter(({ 3: mark }) => mark.trim() !== 'nextjs')
    .map(({ 4: code, index }) => ({
      doc,
      code: '\n'.repeat(text.slice(0, index).split('\n').length) + code,
    }));
}

const docs = process.argv.length > 2 ? process.argv.slice(2).map((path) => resolve(path)) : allDocs();
// The samples pose as files in test/, so they can import whatever test/package.json lists.
const samples = new Map(
  docs.flatMap(samplesOf).map((sample, index) => [join(root, `test/sample-${index}.mts`), sample]),
);

const host = ts.createCompilerHost(options);
host.readFile = (path) => samples.get(path)?.code ?? ts.sys.readFile(path);
// NestJS needs the older kind of decorators, so its samples are a program of their own.
const problems = [false, true].flatMap((experimentalDecorators) => {
  const paths = [...samples.keys()].filter(
    (path) => samples.get(path).code.includes("'@nestjs/") === experimentalDecorators,
  );
  return ts.getPreEmitDiagnostics(ts.createProgram(paths, { ...options, experimentalDecorators }, host));
});

for (const { file, start, messageText, code } of problems) {
  const path = file && relative('.', samples.get(file.fileName)?.doc ?? file.fileName);
  const place = file ? `${path}:${file.getLineAndCharacterOfPosition(start).line + 1}: ` : '';
  console.error(`${place}TS${code}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`);
}
console.log(`${samples.size} samples in ${docs.length} docs, ${problems.length} errors`);
process.exitCode = problems.length > 0 ? 1 : 0;
