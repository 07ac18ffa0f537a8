// Writes each .lua file of the core as a TypeScript module beside it, so that bundlers need no loader.
// `require('name')` in Lua becomes an import of name.lua, wherever in the core that file is.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../packages/core/src', import.meta.url));
const files = new Map();
const paths = readdirSync(root, { recursive: true });
for (const path of paths.filter((path) => path.endsWith('.generated.ts'))) {
  if (!paths.includes(path.replace(/generated\.ts$/, 'lua'))) rmSync(join(root, path));
}
for (const path of paths.filter((path) => path.endsWith('.lua'))) {
  const name = basename(path, '.lua');
  if (files.has(name)) throw new Error(`Two Lua files are named ${name}.lua; rename one.`);
  files.set(name, join(root, path));
}

const generatedPath = (file) => file.replace(/\.lua$/, '.generated');

for (const [name, file] of files) {
  const source = readFileSync(file, 'utf8').replace(/^[ \t]*(--.*)?/gm, '');
  const required = new Set([...source.matchAll(/require\('([\w-]+)'\)/g)].map((match) => match[1]));
  const imports = [...required].map((other, index) => {
    if (!files.has(other)) throw new Error(`${name}.lua requires ${other}.lua, which does not exist.`);
    const path = relative(dirname(file), generatedPath(files.get(other))).replaceAll(sep, '/');
    return `import module${index} from './${path}';\n`;
  });
  const requires = imports.map((_, index) => `module${index}`).join(', ');
  const text = `${imports.join('')}export default { name: '${name}', source: ${JSON.stringify(source)}, requires: [${requires}] };\n`;
  const target = `${generatedPath(file)}.ts`;
  if (!existsSync(target) || readFileSync(target, 'utf8') !== text) writeFileSync(target, text);
}
