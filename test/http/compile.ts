import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

/** Compiles TypeScript and runs it as a module, whose imports `load` supplies. */
export function runSource<T>(source: string, options: ts.CompilerOptions, load = jest.requireActual): T {
  const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.CommonJS, ...options };
  const exports = {};
  new Function('exports', 'require', ts.transpileModule(source, { compilerOptions }).outputText)(
    exports,
    load,
  );
  return exports as T;
}

/** How Nest's projects are compiled. */
export const NEST_OPTIONS = { experimentalDecorators: true, emitDecoratorMetadata: true };

/** Compiles a program that ends in the class `C`, and may use the names in `scope`. */
export function compileClass(source: string, scope: object): any {
  const names = Object.keys(scope).filter((name) => new RegExp(`\\b${name}\\b`).test(source));
  const program = `const { ${names} } = require('scope'); ${source}; exports.C = C;`;
  return runSource<any>(program, NEST_OPTIONS, () => scope as any).C;
}

export function readFixture(name: string) {
  return readFileSync(join(__dirname, 'fixtures', name), 'utf8');
}

export function compileFixture<T>(name: string, options: ts.CompilerOptions): T {
  return runSource(readFixture(name), options);
}
