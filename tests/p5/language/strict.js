"use strict";
var strictVar = 1;
function strictFunction() {
  return [strictVar, this];
}
