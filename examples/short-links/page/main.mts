import { showComparison } from './comparison.mjs';
import { connectControls } from './controls.mjs';
import { followStatus } from './dashboard.mjs';
import { connectOverload } from './overload.mjs';

connectControls();
connectOverload();
await Promise.all([showComparison(), followStatus()]);
