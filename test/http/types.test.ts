import { join } from 'node:path';
import ts from 'typescript';

const ROOT = join(__dirname, '../..');

function check(fixture: string, experimentalDecorators: boolean) {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const path = join(__dirname, 'fixtures', fixture);
  const program = ts.createProgram([path], { ...options, experimentalDecorators });
  const errors = program.getSemanticDiagnostics(program.getSourceFile(path));
  return {
    errors: errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n')),
    files: program.getSourceFiles().map(({ fileName }) => fileName),
  };
}

describe.each([false, true])('with experimentalDecorators: %s', (experimentalDecorators) => {
  test('an Express app has typed options, decorators and decisions', () => {
    expect(check('express-app.ts', experimentalDecorators).errors).toEqual([]);
  }, 120_000);

  test('so has a Koa app, which loads nothing of the Express adapter', () => {
    const { errors, files } = check('koa-app.ts', experimentalDecorators);
    expect(errors).toEqual([]);
    expect(files.filter((file) => file.includes('packages/express'))).toEqual([]);
  }, 120_000);
});
