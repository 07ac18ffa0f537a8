import { report } from './main.js';

void report().then((seen) => console.log(JSON.stringify(seen)));
