import type { Scenario } from '../harness/scenario';
import { bytes100k, bytes10k, bytesLog } from './bytes';
import { freeze } from './freeze';
import { growthWindow } from './full-window';
import { growthKeys, growthPermits } from './growth';
import { httpExpress, httpKoa } from './http';
import { memoryChurn } from './memory-churn';
import { growthAccounts, growthPacks } from './packs';
import * as speed from './speed';

/** Every scenario, in the order in which they are run and published. */
export const SCENARIOS: Scenario[] = [
  speed.manyKeys,
  speed.manyKeysEnding,
  speed.threeRules,
  speed.hotKey,
  speed.flood,
  speed.oneAtATime,
  speed.permitsHotKey,
  speed.permitsManyKeys,
  httpExpress,
  httpKoa,
  speed.clusterManyKeys,
  speed.clusterHotKey,
  speed.memory,
  bytes100k,
  bytes10k,
  bytesLog,
  growthKeys,
  growthWindow,
  growthAccounts,
  growthPacks,
  growthPermits,
  freeze,
  memoryChurn,
];
