import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const ROOT = join(__dirname, '../..');
const MANUAL = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const proseOf = (path: string) => readFileSync(join(ROOT, path), 'utf8').replace(/^```[^]*?^```/gm, '');

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (path: string) =>
  [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const TOP_PAGES = readdirSync(ROOT).filter((name) => name.endsWith('.md'));

test.each([...TOP_PAGES, 'examples/README.md', 'bench/README.md', ...MANUAL])(
  '%s has no dead link',
  (page) => {
    const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)];
    const dead = links.filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(dead.map(([link]) => link)).toEqual([]);
  },
);

test('the README lists every page of the manual', () => {
  expect(MANUAL.filter((page) => !proseOf('README.md').includes(`(${page})`))).toEqual([]);
});
