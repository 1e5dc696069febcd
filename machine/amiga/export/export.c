#include "amiga/export/export.h"

const model_export amiga_exports[] = {{0}};
