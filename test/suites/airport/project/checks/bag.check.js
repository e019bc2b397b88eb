const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('bag', {
  name: 'Bag',
  group,
  setupScript: { entrypoint: '../scripts/drop-bag.js' },
  tearDownScript: { entrypoint: '../scripts/collect-bag.js' },
  request: {
    method: 'GET',
    url: '{{GROUP_BASE_URL}}/bags',
    assertions: [
      is.statusCode().equals(200),
      is.jsonBody('$.state').equals('checked'),
    ],
  },
});
