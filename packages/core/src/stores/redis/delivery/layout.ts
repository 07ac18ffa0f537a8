import { randomBytes } from 'node:crypto';
import type { Group } from '../protocol/batch';
import { readReply } from '../protocol/reply';
import survey from '../scripts/survey.generated';
import type { Link } from '../transport/transport';
import { isCrossSlot } from './rejections';

/** The group of every subject on a server that is whole. */
const WHOLE = -1;

/** With this many keys, a proxy over two equal servers passes for one server once in two billion times. */
const SAMPLES = 32;
const SURVEY_AGAIN_MS = 5000;

const randomName = (): string => randomBytes(9).toString('base64url');

/**
 * Which subjects can share a script call. A Cluster client knows its slots. Behind a plain address there may be one
 * server or many, so no batch is sent there until a survey has shown which. A proxy that routes by a script's first
 * key gives no error, so nothing less would show it.
 */
export class Layout {
  #kind: 'unknown' | 'whole' | 'sharded' = 'unknown';
  #survey: { readonly done: Promise<void>; readonly startedAt: number } | undefined;

  constructor(private readonly link: Link) {}

  /** Whether one server is known to hold every key. */
  get isWhole(): boolean {
    return this.#kind === 'whole';
  }

  /** Until the layout is known, subjects are grouped as if the server were whole. */
  groupOf(subjectKey: string): Group {
    return (
      this.link.transport.topology?.slotOf(subjectKey) ?? (this.#kind === 'sharded' ? subjectKey : WHOLE)
    );
  }

  /** Whether a batch that was put together for this group can still be sent. */
  allows(group: Group): boolean {
    return group !== WHOLE || this.#kind !== 'sharded';
  }

  /** For a server that has refused keys in different slots. Returns whether that was news. */
  markSharded(): boolean {
    const isNews = this.#kind !== 'sharded' && !this.link.transport.topology;
    if (isNews) this.#kind = 'sharded';
    return isNews;
  }

  /** Resolves once the layout is known. Rejects if it cannot be found out, or if Headgate cannot work on it. */
  async learn(): Promise<void> {
    if (this.#kind !== 'unknown' || this.link.transport.topology) return;
    const now = this.link.timers.now();
    if (!this.#survey || now - this.#survey.startedAt > SURVEY_AGAIN_MS)
      this.#survey = { done: this.#takeSurvey(), startedAt: now };
    await this.#survey.done;
  }

  async #takeSurvey(): Promise<void> {
    const { prefix } = this.link;
    try {
      const isWhole = await this.#reachOneServer(() => `${prefix}:probe{${randomName()}}`);
      if (
        isWhole ||
        (await this.#reachOneServer((subject) => `${prefix}:${randomName()}{${subject}}${randomName()}`))
      )
        return void (this.#kind = isWhole ? 'whole' : 'sharded');
    } catch (error) {
      if (isCrossSlot(error as Error)) return void this.markSharded();
      // Unlike a layout that is of no use, a connection that failed is worth another try at once.
      this.#survey = undefined;
      throw error;
    }
    throw new Error(
      'this address spreads keys over several servers without regard to their {hash tags}, so a subject\'s keys would be split. For twemproxy, set hash_tag: "{}"',
    );
  }

  /** Whether calls that are routed by many such keys all find the same marker. That takes one round trip. */
  async #reachOneServer(routingKey: (markersSubject: string) => string): Promise<boolean> {
    const { transport, prefix } = this.link;
    const subject = randomName();
    const marker = `${prefix}:probe{${subject}}`;
    const keys = Array.from({ length: SAMPLES }, () => routingKey(subject));
    const run = async (key: string, args: string[]): Promise<unknown> =>
      readReply(await transport.run('EVAL', survey.source, 0, [key, marker], args))[0];
    const firstToArrive = new Set(await Promise.all(keys.map((key, number) => run(key, [`${number}`]))));
    for (const number of firstToArrive) run(keys[number as number] ?? marker, []).catch(() => {});
    return firstToArrive.size === 1;
  }
}
