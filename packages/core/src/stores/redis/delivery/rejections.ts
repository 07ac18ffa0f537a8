/** Redis 6.2 puts the code in the middle of a script's error. */
const REFUSED_BY_SERVER =
  /(^| -)(OOM|READONLY|LOADING|BUSY|MISCONF|MASTERDOWN|CLUSTERDOWN|TRYAGAIN|MOVED|NO[A-Z]+)\b/;

/** Whether the server answered with an error that it gives before changing anything. */
export function refusedByServer({ message }: Error): boolean {
  return REFUSED_BY_SERVER.test(message);
}

/** Whether the server is healthy but will not run the script, as when an ACL lacks a command. No probe shows that. */
export function refusesScript({ message }: Error): boolean {
  return /^(NOPERM|MOVED)/.test(message) || (message.startsWith('ERR') && !REFUSED_BY_SERVER.test(message));
}

/** Whether the connection leads to a replica, as it does after a failover behind one address. */
export function isFromReplica({ message }: Error): boolean {
  return /(^| -)(READONLY|MASTERDOWN)\b/.test(message);
}

/** The error's message, with the fix where Redis's own words do not give it. */
export function explain({ message }: Error): string {
  return message.startsWith('MOVED')
    ? `${message}. This server is a node of a Cluster, so pass a Cluster client`
    : message;
}

/** Whether the server has slots, and the call's keys lie in more than one. */
export function isCrossSlot({ message }: Error): boolean {
  return /CROSSSLOT|same (hash ?)?slot/i.test(message);
}
