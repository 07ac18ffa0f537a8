/** In node-redis 5, destroying a pool can leave its sockets and timer behind, so a pool is drained instead. */
exports.endClient = (client, factory) => (factory === 'createClientPool' ? client.close() : client.destroy());
