const { UrlAssertionBuilder, UrlMonitor } = require('checkly/constructs');

new UrlMonitor('health', {
  name: 'Health',
  request: {
    url: `${process.env.ENVIRONMENT_URL}/health`,
    assertions: [UrlAssertionBuilder.statusCode().equals(200)],
  },
});
