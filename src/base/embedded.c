#include "base/embedded.h"

#include "base/text.h"

const char *embedded_text(const char *name)
{
    const struct embedded_file *file = embedded_files;
    while (file->name && !same_name(file->name, name))
        file++;
    return file->text;
}
