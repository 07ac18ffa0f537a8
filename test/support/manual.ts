// Takes samples from the manual, so that tests run them as they are written there.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ModuleKind, ScriptTarget, transpile } from 'typescript';

export interface Block {
  language: string;
  text: string;
}

/** The code blocks under a heading of a page in docs/, up to the next heading of the second level. */
export function blocksOf(page: string, heading: string): Block[] {
  const text = readFileSync(join(__dirname, '../../docs', page), 'utf8');
  const section = text.split(/^##? /m).find((part) => part.startsWith(`${heading}\n`));
  if (!section) throw new Error(`${page} has no heading "${heading}".`);
  return [...section.matchAll(/^```(\w+).*\n([^]*?)^```/gm)].map(([, language, text]) => ({
    language,
    text,
  }));
}

/** The first block under a heading, as CommonJS. */
export function sampleOf(page: string, heading: string): string {
  const [{ text }] = blocksOf(page, heading);
  return transpile(text, { module: ModuleKind.CommonJS, target: ScriptTarget.ES2022 });
}

/** Runs a sample and gives its exports. `declared` has what it only declares, and `modules` replaces imports. */
export function runSample(sample: string, declared: object = {}, modules: Record<string, unknown> = {}): any {
  const exports = {};
  const load = (name: string): unknown => modules[name] ?? jest.requireActual(name);
  new Function('exports', 'require', ...Object.keys(declared), sample)(
    exports,
    load,
    ...Object.values(declared),
  );
  return exports;
}

/** Gives a limiter's refusals another reason, since a sample goes by nothing else. */
export function refuseWith(limiter: any, reason: string): void {
  limiter.on('decision', (decision: any) => {
    if (!decision.allowed) Object.defineProperty(decision, 'reason', { value: reason });
  });
}

/** The commands of a `console` block, each with a pattern for what it prints. In the manual, `…` stands for any text. */
export function commandsOf({ text }: Block): { command: string; prints: RegExp }[] {
  return [...text.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)].map(([, command, output]) => ({
    command,
    prints: new RegExp(`^${output.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replaceAll('…', '.*')}$`),
  }));
}
