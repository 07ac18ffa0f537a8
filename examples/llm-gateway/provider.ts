// Stands for Stripe: it takes meter events, and GET / lists them with what each customer would be billed for.
import type { AddressInfo } from 'node:net';
import express from 'express';

interface MeterEvent {
  event_name: string;
  identifier: string;
  timestamp: number;
  payload: { stripe_customer_id: string; value: string };
}

const events = new Map<string, MeterEvent>();
const app = express().use(express.urlencoded({ extended: true }));

app.post('/v1/billing/meter_events', (req, res) => {
  const event: MeterEvent = { ...req.body, timestamp: Number(req.body?.timestamp) };
  const { event_name, identifier, timestamp, payload } = event;
  if (
    !event_name ||
    !identifier ||
    !timestamp ||
    !payload?.stripe_customer_id ||
    !/^\d+$/.test(payload.value)
  )
    return void res.status(400).json({ error: { message: 'That is not a meter event.' } });
  if (!events.has(identifier)) events.set(identifier, event);
  res.json({ object: 'billing.meter_event', ...events.get(identifier) });
});

app.get('/', (_req, res) => {
  const inOrder = [...events.values()].sort((a, b) => a.timestamp - b.timestamp);
  const latest = inOrder.map(({ payload }) => [payload.stripe_customer_id, Number(payload.value)]);
  res.json({ events: inOrder, billed: Object.fromEntries(latest) });
});

const server = app.listen(Number(process.env.PORT ?? 3001), '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
});
