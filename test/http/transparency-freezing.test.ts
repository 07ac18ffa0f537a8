// The middleware reads this when it is loaded, and then holds back the last bytes of each response.
process.env.K_SERVICE = 'test';
const { compareApps } = require('./generated/compare') as typeof import('./generated/compare');

compareApps(['a socket']);
