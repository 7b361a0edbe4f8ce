#include "api/lessons.h"
