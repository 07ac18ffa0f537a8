import { showComparison } from './comparison.mjs';
import { connectControls } from './controls.mjs';
import { followStatus } from './dashboard.mjs';

connectControls();
await Promise.all([showComparison(), followStatus()]);
