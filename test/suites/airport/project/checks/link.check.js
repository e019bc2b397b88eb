const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('link', {
  name: 'Link',
  group,
  request: {
    method: 'GET',
    url: '{{GROUP_BASE_URL}}/go/map',
    followRedirects: false,
    assertions: [
      is.statusCode().equals(302),
      is.headers('location').equals('/maps/north'),
    ],
  },
});
