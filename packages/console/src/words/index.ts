// Puts what an operator sees into words, for the page and the command alike. It uses neither the DOM nor Node.
// It escapes nothing: the caller spells values first, and shows the results as text.
export * from './amounts';
export * from './changes';
export * from './inspection';
export * from './notices';
export * from './packs';
export * from './problems';
export * from './processes';
export * from './rules';
export * from './subjects';
export * from './verdict';
