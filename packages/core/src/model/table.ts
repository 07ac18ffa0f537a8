// A store's port for what processes share besides counts.
import { State } from './algorithm';
import type { Delivery } from './command';
import type { LuaModule } from './lua';

/** A table, and the Lua that has its commands as functions of the key and their arguments. */
export interface TableName {
  readonly namespace: string;
  readonly lua: LuaModule;
}

/** A table in the memory store. */
export class TableState<Content = unknown> extends State {
  content: Content | undefined = undefined;
}

export interface TableCommandType<Content, Args extends unknown[], Result> {
  /** The function's name in the table's Lua. */
  readonly name: string;
  readonly delivery: Extract<Delivery, 'read' | 'write' | 'report'>;
  /** Whether it goes ahead of calls that are queued for a busy Redis. */
  readonly isUrgent?: boolean;
  /** The twin of that function. */
  run(state: TableState<Content>, now: number, ...args: Args): Result;
}

/** A command on a table with its arguments, ready to send. */
export interface TableCommand<Result = unknown> {
  readonly type: TableCommandType<unknown, unknown[], Result>;
  readonly args: readonly unknown[];
}

/** Makes the function that builds a command, with its arguments and its result typed by the twin. */
export function defineTableCommand<Content, Args extends unknown[], Result>(
  type: TableCommandType<Content, Args, Result>,
): (...args: Args) => TableCommand<Result> {
  return (...args) => ({ type: type as TableCommand<Result>['type'], args });
}
