import type { RedisServer } from '../../../test/support/redis-server';
import { Child } from './child';
import { FIGURES, type Figures, formatNumber } from './figures';
import type { Contender, Result, Scenario, Turn } from './scenario';
import { commandAll, startServers } from './servers';
import { leastDisturbed } from './steal';

/** At the default length, a warm-up then takes in a limiter's first background call, after which V8 compiles anew. */
const WARM_UP_FACTOR = 1.5;

export interface Schedule {
  rounds: number;
  seconds: number;
}

export interface TurnRequest {
  scenario: string;
  contender: string;
  step: 'fill' | 'measure';
  turn: Turn;
}

/** Gives each contender one turn per round, and shows progress on standard error. */
export async function runScenario(scenario: Scenario, schedule: Schedule): Promise<Result> {
  const { contenders, columns } = scenario;
  const rounds = scenario.once ? 1 : schedule.rounds;
  const turns = new Map(contenders.map(({ name }) => [name, [] as Figures[]]));
  const shared = await startServers(scenario.redis);
  const filled = new Map<Contender, RedisServer[]>();

  async function take(contender: Contender, step: TurnRequest['step']): Promise<Figures> {
    const servers = filled.get(contender) ?? shared;
    await commandAll(shared, 'FLUSHALL', 'SYNC');
    const child = new Child<TurnRequest, Figures>(require.resolve('./turn'));
    try {
      const turn = {
        servers: servers.map(({ url, pid }) => ({ url, pid })),
        warmUpSeconds: schedule.seconds * WARM_UP_FACTOR,
        seconds: schedule.seconds,
      };
      return await child.ask({ scenario: scenario.name, contender: contender.name, step, turn });
    } catch (cause) {
      throw new Error(`${contender.name}: ${(cause as Error).message}`, { cause });
    } finally {
      await child.end();
    }
  }

  try {
    for (const contender of contenders.filter(({ fill }) => fill)) {
      progress(`${scenario.name}  ${contender.name}: filling`);
      filled.set(contender, await startServers(scenario.redis));
      await take(contender, 'fill');
    }
    for (let round = 0; round < rounds; round++) {
      // Every other round runs backwards, so that a machine that slows down favours nobody.
      for (const contender of round % 2 ? contenders.toReversed() : contenders) {
        const measure = (): Promise<Figures> => take(contender, 'measure');
        const figures = await (scenario.once ? measure() : leastDisturbed(measure));
        turns.get(contender.name)!.push(figures);
        const headline = `${FIGURES[columns[0]]} ${formatNumber(figures[columns[0]]!)}`;
        progress(`${scenario.name} ${round + 1}/${rounds}  ${contender.name}: ${headline}`);
      }
    }
    return { scenario, turns };
  } finally {
    await Promise.all([shared, ...filled.values()].flat().map((server) => server.stop()));
  }
}

function progress(text: string): void {
  console.error(`[${process.uptime().toFixed(0).padStart(3)} s] ${text}`);
}
