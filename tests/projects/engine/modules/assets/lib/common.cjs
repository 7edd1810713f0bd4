const data = require('./data.json');
let hasFiles = true;
try {
    require('fs');
} catch {
    hasFiles = false;
}
module.exports = { default: 'inner', size: data.size, hasFiles };
