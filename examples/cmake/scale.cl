#include "settings.h"

kernel void scale(global float *values, Settings settings) {
  values[get_global_id(0)] *= settings.factor;
}
