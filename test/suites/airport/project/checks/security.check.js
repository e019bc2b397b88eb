const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('security', {
  name: 'Security',
  group,
  request: {
    method: 'GET',
    url: '{{GROUP_BASE_URL}}/security',
    assertions: [
      is.statusCode().equals(200),
      is.jsonBody('$.lanes').greaterThan(0),
    ],
  },
});
