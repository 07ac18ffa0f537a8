import { dirname, join } from 'node:path';
import express, { Router } from 'express';

/** Serves the live page, which may load nothing from another origin. Paths start from the compiled file. */
export function pageAssets(): Router {
  return Router()
    .use((_req, res, next) => {
      res.set('Content-Security-Policy', "default-src 'self'");
      next();
    })
    .use(express.static(join(__dirname, '../../short-links/public')))
    .use('/page', express.static(join(__dirname, 'page')))
    .use('/chart.js', express.static(dirname(require.resolve('chart.js'))));
}
