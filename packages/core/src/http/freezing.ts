/** These are set on AWS Lambda, Vercel and Cloud Run. */
const PLATFORM_VARIABLES = ['AWS_LAMBDA_FUNCTION_NAME', 'VERCEL', 'K_SERVICE'];

/** Whether the platform stops or slows this process between requests. */
export const isOnFreezingPlatform = PLATFORM_VARIABLES.some((name) => process.env[name]);
