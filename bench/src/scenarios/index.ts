import type { Scenario } from '../harness/scenario';
import { busyExact } from './busy/exactness';
import { busyNone, busyOne, busyZipf } from './busy/one-process';
import { busyCluster, busyFleet } from './busy/round-trips';
import { bytes100k, bytes10k, bytesLog } from './bytes';
import { freeze } from './freeze';
import { growthWindow } from './full-window';
import { growthKeysFixed, growthKeysSliding, growthLimits, growthPermits } from './growth';
import { httpExpress, httpKoa } from './http';
import { latencyBusy, latencyNew, latencyQuiet, latencySharded } from './latency';
import { memoryChurn } from './memory-churn';
import { overload } from './overload';
import { paced } from './paced';
import { growthAccounts, growthPacks, packsRequests, packsReserved } from './packs';
import { packsStatements } from './books';
import { packsExport } from './packs-export';
import * as shedding from './shedding';
import { shedCost } from './shedding/cost';
import * as speed from './speed';
import { steering, steeringBackground, steeringInMemory } from './steering';
import { waitingCrowd, waitingSlowCluster, waitingSlowLink } from './waiting';

/** The published tables, by the name in their markers, with the scenarios that each shows. */
export const TABLES: Record<string, Scenario[]> = {
  latency: [latencyBusy, latencyQuiet, latencyNew, latencySharded],
  'busy-one-process': [busyOne, busyZipf, busyNone],
  'busy-fleet': [busyFleet],
  'busy-cluster': [busyCluster],
  'busy-exact': [busyExact],
  paced: [paced],
  'few-in-flight': [speed.oneAtATime, speed.fourInFlight],
  http: [httpExpress, httpKoa],
  packs: [packsRequests],
  'packs-reserved': [packsReserved],
  'packs-export': [packsExport],
  'packs-statements': [packsStatements],
  'many-keys': [speed.manyKeys, speed.manyKeysEnding, speed.threeRules],
  'one-key': [speed.hotKey, speed.flood],
  'cluster-permits-memory': [
    speed.clusterManyKeys,
    speed.clusterHotKey,
    speed.permitsManyKeys,
    speed.permitsHotKey,
    speed.memory,
  ],
  steering: [steering, steeringInMemory],
  'steering-background': [steeringBackground],
  bytes: [bytes100k, bytes10k, bytesLog],
  churn: [memoryChurn],
  growth: [growthKeysFixed, growthKeysSliding, growthLimits, growthAccounts, growthPacks, growthPermits],
  'full-window': [growthWindow],
  'waiting-slow-link': [waitingSlowLink, waitingSlowCluster],
  'waiting-crowd': [waitingCrowd],
  freeze: [freeze],
  overload: [overload],
  'shed-rising-cpu': [shedding.shedRisingCpu],
  'shed-rising-pool': [shedding.shedRisingPool],
  'shed-calm': shedding.shedCalm,
  'shed-cost': [shedCost],
  'shed-3x': shedding.shedThreeTimes,
  'shed-10x': shedding.shedTenTimes,
  'shed-flooder': shedding.shedFlooder,
  'shed-slower': shedding.shedSlower,
};

/** Every scenario, in the order in which they are run and published. */
export const SCENARIOS: Scenario[] = Object.values(TABLES).flat();
