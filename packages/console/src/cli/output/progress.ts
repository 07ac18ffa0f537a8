import { tell } from './terminal';

const REDRAW_MS = 200;
const LOG_MS = 2000;
const ERASE_LINE = '\r\x1b[K';

/** Shows `status()` on standard error while the work lasts: in place on a terminal, and otherwise as lines. */
export async function withProgress<Result>(
  status: () => string,
  work: () => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  const timer = stderr.isTTY
    ? setInterval(() => stderr.write(ERASE_LINE + status()), REDRAW_MS)
    : setInterval(() => tell(status()), LOG_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    if (stderr.isTTY) stderr.write(ERASE_LINE);
  }
}
