import { setImmediate as nextTurn } from 'node:timers/promises';
import { type LoadShedderOptions, loadShedderOn } from '../../packages/core/src/rules/load-shedder';
import { SimulatedTimers } from '../support/simulated-timers';

/** A process whose clock, and whose turns, move only when a test says so. Its event loop is idle until `busy`. */
export class HeldLoop extends SimulatedTimers {
  private busySince = Infinity;
  private draws = 0;
  idleMs = () => Math.min(this.time, this.busySince);
  random = () => (++this.draws * 0.37) % 1;

  shedder(options?: LoadShedderOptions) {
    return loadShedderOn(this, options);
  }

  /** From now on calls queue until `pass`. */
  busy() {
    this.busySince = this.time;
    this.time += 10_000;
  }

  /** Stalls the loop, so that the calls that are queued are an overload. The first three of them still start. */
  async stall() {
    this.time += 600;
    await this.pass(0);
    await nextTurn();
  }
}
