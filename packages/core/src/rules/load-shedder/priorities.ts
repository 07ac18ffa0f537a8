/** Most important first. Inside the shedder a priority is its index here. */
export const PRIORITIES = ['critical', 'high', 'normal', 'low'] as const;

/** How much a call matters under overload. The lowest is shed first. */
export type Priority = (typeof PRIORITIES)[number];

export const NORMAL = PRIORITIES.indexOf('normal');
