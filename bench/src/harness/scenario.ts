import type { Figure, Figures } from './figures';

/** What a contender is given for a turn, which is one measurement in a fresh process. */
export interface Turn {
  /** The Redis server, or the primaries of a Cluster. Behind a relay, `announced` is a node's own address. */
  servers: { url: string; pid: number; announced?: string }[];
  warmUpSeconds: number;
  seconds: number;
}

/** One row of a table. Each call of `fill` or `measure` has a process to itself. */
export interface Contender {
  name: string;
  /** Builds state once, on a server that the contender then keeps to itself, unflushed. */
  fill?(turn: Turn): Promise<void>;
  /** Throws if any decision was degraded or wrong. */
  measure(turn: Turn): Promise<Figures>;
}

/** Contenders that take turns at the same work, which bench/README.md describes. */
export interface Scenario {
  name: string;
  /** Heads the scenario's rows in a table. No two scenarios share one. */
  title: string;
  /** A `sharded` server has one address, and refuses a script whose keys lie in different slots. */
  redis: 'none' | 'single' | 'sharded' | 'cluster';
  /** Whether one round is enough, however many were asked for. */
  once?: boolean;
  /** The first is the headline, which is shown with its range. */
  columns: Figure[];
  /** The contender that ratios are taken against. */
  reference?: string;
  /** The figures that get a ratio: the headline alone by default. */
  compared?: Figure[];
  contenders: Contender[];
}

export interface Result {
  scenario: Scenario;
  /** Each contender's figures, round by round. */
  turns: Map<string, Figures[]>;
}

export function isHeadgate(contender: string): boolean {
  return contender.startsWith('Headgate');
}
