import { maskCredential } from './credentials';

const random = (length: number) => 'a8Fq2Zx7Lm0Pw5Rt'.repeat(9).slice(0, length);

test.each([
  ['user', `sk_live_${random(12)}`],
  ['user', `user:ghp_${random(36)}`],
  ['client', `Bearer ${random(10)}`],
  ['client', `eyJ${random(20)}.${random(20)}.${random(20)}`],
  ['client', '0123456789abcdef0123456789abcdef'],
  ['client', `${random(20)}/${random(20)}+x==`],
  ['webhook', 'https://ops:hunter2@example.org/hook'],
  ['key', random(20)],
  ['key', `production-billing-service:${random(32)}`],
  ['client', `a-company-with-a-rather-long-name-in-words:${random(32)}`],
  ['key', '3f2504e0-4f89-41d3-9a0c-0305e82c3301'],
  ['apiKey', 'abcdefgh'],
  ['session_id', 'abc'],
])('%s %s is masked, once', (name, value) => {
  const masked = maskCredential(name, value);
  expect(masked).toContain('…');
  expect(masked.length - 1).toBeLessThanOrEqual(Math.min(8, value.length / 3));
  expect(maskCredential(name, masked)).toBe(masked);
});

test.each([
  ['user', '3f2504e0-4f89-41d3-9a0c-0305e82c3301'],
  ['user', '3f2504e0-4f89-41d3-9a0c-0305e82c3301:9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d'],
  ['user', '507f1f77bcf86cd799439011'],
  ['user', 'auth0|507f1f77bcf86cd799439011'],
  ['user', 'someone.with.a.long.name@example.com'],
  ['org', 'a-company-with-a-rather-long-name-in-words'],
  ['key', '2001:db8:1234:5600::/56'],
  ['key', 'cus_12345'],
  ['webhook', 'https://example.org:8443/@ann'],
  ['route', 'POST /oauth2/token/:someRatherLongParameterName1234567890'],
])('%s %s is shown', (name, value) => {
  expect(maskCredential(name, value)).toBe(value);
});
