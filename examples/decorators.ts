// Limits declared on a controller class and its methods.
import type { AddressInfo } from 'node:net';
import { RateLimit, SkipRateLimit } from '@headgate/express';
import express, { type Request, type Response } from 'express';

@RateLimit({ name: 'reports', limit: 5, window: '1m' })
class Reports {
  readonly #titles = ['Traffic'];

  list(_req: Request, res: Response): void {
    res.json(this.#titles);
  }

  // Counts under its own limit and the class's.
  @RateLimit({ name: 'new-report', limit: 1, window: '1m' })
  create(_req: Request, res: Response): void {
    this.#titles.push(`Report ${this.#titles.length + 1}`);
    res.status(201).json(this.#titles);
  }

  @SkipRateLimit()
  health(_req: Request, res: Response): void {
    res.send('ok');
  }
}

const reports = new Reports();
const app = express();
app.get('/reports', reports.list.bind(reports));
app.post('/reports', reports.create.bind(reports));
app.get('/health', reports.health.bind(reports));

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1').on('listening', () => {
  console.log(`Try: curl -i http://127.0.0.1:${(server.address() as AddressInfo).port}/reports`);
});
