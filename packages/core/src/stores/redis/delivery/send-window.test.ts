import { SendWindow } from './send-window';

const hasRoom = (window: SendWindow, weight: number, now = 0) => window.hasRoom(weight, () => now);

test('grows with what a slow link can carry, up to a bound', () => {
  const window = new SendWindow();
  expect(hasRoom(window, 1024)).toBe(false);

  window.observe(80, 0, 100);
  window.observe(80, 900, 1000);
  expect([hasRoom(window, 1999), hasRoom(window, 2000)]).toEqual([true, false]);

  window.observe(80, 30_000, 30_100);
  expect([hasRoom(window, 32_767), hasRoom(window, 32_768)]).toEqual([true, false]);
});

test('does not grow with a queue at the server', () => {
  const window = new SendWindow();
  window.observe(1, 0, 100);
  window.observe(80, 900, 1000);
  expect(hasRoom(window, 1024)).toBe(false);
});

test('drains after 3 s at its limit, and so finds that the link has become slow', () => {
  const window = new SendWindow();
  window.observe(1, 0, 100);
  hasRoom(window, 1024, 0);
  hasRoom(window, 1024, 3001);
  expect(hasRoom(window, 500, 3001)).toBe(false);

  window.observe(80, 0, 100);
  window.observe(80, 900, 1000);
  expect(hasRoom(window, 1999, 3200)).toBe(true);
});
