import express, { type RequestHandler } from 'express';
import { HEADGATE_SHEDDER, NO_SHEDDER, SHEDDERS } from '../../contenders/shedders';
import type { Figures } from '../../harness/figures';
import { CONNECTIONS, measureOverHttp } from '../../harness/http-turn';
import type { Scenario, Turn } from '../../harness/scenario';

const CONTENDERS: Record<string, () => Promise<RequestHandler>> = {
  [NO_SHEDDER]: SHEDDERS[NO_SHEDDER],
  [HEADGATE_SHEDDER]: SHEDDERS[HEADGATE_SHEDDER],
};

async function measure(contender: string, turn: Turn): Promise<Figures> {
  const app = express().get('/', await CONTENDERS[contender](), (_req, res) => void res.send('ok'));
  const keys = Array.from({ length: CONNECTIONS }, (_, index) => [`u${index}`]);
  return (await measureOverHttp(app, { header: 'x-user', keys }, turn)).figures;
}

/** What a shedder costs a handler that does nothing. A single refusal fails the turn. */
export const shedCost: Scenario = {
  name: 'shed-cost',
  title: 'An empty handler',
  redis: 'none',
  columns: ['perSecond', 'nodeCpuUs'],
  reference: NO_SHEDDER,
  contenders: Object.keys(CONTENDERS).map((name) => ({
    name,
    measure: (turn) => measure(name, turn),
  })),
};
