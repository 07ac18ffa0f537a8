// What the framework adapters share. An adapter describes its framework, and a `Gate` does the rest.
export { ipKey } from './client';
export {
  createDecorators,
  type Decorators,
  type Guard,
  type HandlerDecorator,
  type SkipDecorator,
} from './decorators';
export { type Answer, type Framework, type ProxyTrust, Visit } from './framework';
export { Gate } from './gate';
export { keepHeaders } from './headers';
export type { Callback, HttpOptions, Identifier, Message } from './options';
