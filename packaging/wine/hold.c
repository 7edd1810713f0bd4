/* hold.exe FILE MILLISECONDS: keeps a file open as an editor or a virus scanner does, so that it can be
   read but not replaced. It prints a line once it has the file. */

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int wmain(int count, wchar_t **arguments) {
    if (count != 3) return 2;
    HANDLE file = CreateFileW(arguments[1], GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return 1;
    puts("held");
    fflush(stdout);
    Sleep(_wtoi(arguments[2]));
    return 0;
}
