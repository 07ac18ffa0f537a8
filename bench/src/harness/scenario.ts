import type { Figure, Figures } from './figures';

/** What a contender is given for one turn. */
export interface Turn {
  /** The Redis server, or the primaries of a Cluster. */
  servers: { url: string; pid: number }[];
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

/** A bound on a contender's median or, with `versus`, on its ratio to another contender's. */
export interface Target {
  contender: string;
  figure: Figure;
  versus?: string;
  is: 'at least' | 'above' | 'at most' | 'under';
  bound: number;
}

/** One table: contenders that take turns at the same work. */
export interface Scenario {
  name: string;
  title: string;
  /** The workload, in a sentence or two for the reader of the table. */
  work: string;
  redis: 'none' | 'single' | 'cluster';
  /** Whether one round is enough, however many were asked for. */
  once?: boolean;
  /** The first is the headline, which is shown with its range. */
  columns: Figure[];
  contenders: Contender[];
  targets: Target[];
}

export interface Result {
  scenario: Scenario;
  /** Each contender's figures, round by round. */
  turns: Map<string, Figures[]>;
}

export function isHeadgate(contender: string): boolean {
  return contender.startsWith('Headgate');
}
