export type LoggerFn = (error: unknown, message?: string) => void;
export type Logger = { warn: LoggerFn; error: LoggerFn };

/** The default of the option `logger`. */
export const consoleLogger: Logger = {
  warn: (error, message = 'Headgate:') => console.warn(message, error),
  error: (error, message = 'Headgate:') => console.error(message, error),
};
