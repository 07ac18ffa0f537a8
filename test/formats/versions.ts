// headgate-core-0.2.0.tgz is the core as it was released. It is never rebuilt.
import * as present from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import * as released from 'headgate-core-0.2.0';
import { createOperator as createReleasedOperator } from 'headgate-core-0.2.0/operator';

/** `NOT_SECRET` has the options that a ledger by `key` needs to keep the accounts of 0.2.0. */
export const PRESENT: any = { ...present, createOperator, NOT_SECRET: { secret: false } };
export const RELEASED: any = { ...released, createOperator: createReleasedOperator };
