// Express swaps the prototype of each request and response, after which V8 gives every one a hidden class of its
// own. No property lookup on them is ever cached, in Express, Node or Headgate, and each new property copies the
// class. Objects that V8 keeps as hash tables do share a class, and deleting a property is how to get one.

/** Makes a request and its response quicker to use. Only the order of their keys changes. */
export function shareHiddenClasses(req: { res?: object }): void {
  if (req.res) redefine(req.res, 'req');
  redefine(req, 'res');
}

function redefine(target: object, name: string): void {
  const property = Object.getOwnPropertyDescriptor(target, name);
  if (property && Reflect.deleteProperty(target, name)) Object.defineProperty(target, name, property);
}
