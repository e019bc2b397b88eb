const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('parking', {
  name: 'Parking',
  group,
  request: {
    method: 'GET',
    url: '{{GROUP_BASE_URL}}/parking',
    queryParameters: [{ key: 'api_key', value: '{{AIRPORT_KEY}}' }],
    assertions: [
      is.statusCode().equals(200),
      is.jsonBody('$.free').equals(120),
    ],
  },
});
