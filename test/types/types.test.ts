import { join } from 'node:path';
import ts from 'typescript';
import { typeCheck } from '../support/type-check';

test.each(['rule-names.ts', 'attributes.ts'])(
  'the type checker accepts and refuses what %s says',
  (file) => {
    expect(typeCheck(join(__dirname, file)).errors).toEqual([]);
  },
  120_000,
);

test('the built type of a limiter has only the members that the manual describes', () => {
  const file = join(__dirname, '../../packages/core/dist/index.d.ts');
  const program = ts.createProgram([file], { noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.tryGetMemberInModuleExports(
    'Limiter',
    checker.getSymbolAtLocation(program.getSourceFile(file)!)!,
  );
  const members = checker.getPropertiesOfType(
    checker.getDeclaredTypeOfSymbol(checker.getAliasedSymbol(exported!)),
  );

  expect(
    members
      .map(({ name }) => name)
      .filter((name) => !name.startsWith('#'))
      .sort()
      .join(' '),
  ).toBe('block consume name off on override overrides peek removeOverride reset run shadow top');
});
