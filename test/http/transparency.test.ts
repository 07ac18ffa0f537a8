import { compareApps } from './generated/compare';

compareApps(['a socket', 'serverless-http', 'fetch']);
