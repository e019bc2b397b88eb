const { CheckGroupV2 } = require('checkly/constructs');

exports.group = new CheckGroupV2('public-api', {
  name: 'Public API',
  apiCheckDefaults: { url: '{{ENVIRONMENT_URL}}', headers: [{ key: 'Accept', value: '*/*' }] },
});
