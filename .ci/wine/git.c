/* A git.exe for Wine that runs the host's git. Like Git for Windows, it takes Windows paths, and
 * `rev-parse` prints them with a drive and forward slashes. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static void *wine(const char *library, const char *name) {
    return (void *)GetProcAddress(GetModuleHandleA(library), name);
}

static char *utf8(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *bytes = malloc(size);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, size, NULL, NULL);
    return bytes;
}

static char *for_host(const wchar_t *word) {
    char *(*convert)(const wchar_t *) = wine("kernel32", "wine_get_unix_file_name");
    int is_absolute = word[0] == L'\\' || (word[0] && word[1] == L':' && word[2] && wcschr(L"\\/", word[2]));
    char *path = is_absolute ? convert(word) : NULL;
    if (path) return path;
    /* The command line of a driver, which the host can start only through Wine. */
    char *text = utf8(word), *line = malloc(strlen(text) + sizeof "wine ");
    return strstr(text, ".exe' ") ? strcat(strcpy(line, "wine "), text) : text;
}

static void print_path(char *line, FILE *to) {
    wchar_t *(*convert)(const char *) = wine("kernel32", "wine_get_dos_file_name");
    line[strcspn(line, "\n")] = 0;
    for (char *letter = utf8(convert(line)); *letter; letter++) fputc(*letter == '\\' ? '/' : *letter, to);
    fputc('\n', to);
}

static void relay(const wchar_t *file, FILE *to, int has_paths) {
    static char buffer[1 << 16];
    FILE *from = _wfopen(file, L"rb");
    _setmode(_fileno(to), _O_BINARY);
    while (has_paths && fgets(buffer, sizeof buffer, from)) {
        if (buffer[0] == '/') print_path(buffer, to);
        else fputs(buffer, to);
    }
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, from));) fwrite(buffer, 1, size, to);
    fclose(from);
    DeleteFileW(file);
}

int wmain(int count, wchar_t **words, wchar_t **variables) {
    static char *command[4096] = {"/bin/sh", "-c", "exec >\"$0\" 2>\"$1\" </dev/null; cd \"$2\"; shift 2; exec env \"$@\""};
    wchar_t folder[MAX_PATH], out[MAX_PATH], err[MAX_PATH], here[32768];
    /* Wine's pipes mean nothing to the host, so the output goes through files. */
    GetTempPathW(MAX_PATH, folder);
    GetTempFileNameW(folder, L"git", 0, out);
    GetTempFileNameW(folder, L"git", 0, err);
    GetCurrentDirectoryW(32768, here);
    int length = 3, has_paths = 0;
    command[length++] = for_host(out);
    command[length++] = for_host(err);
    command[length++] = for_host(here);
    command[length++] = "--unset=WINELOADERNOEXEC";
    for (; *variables; variables++) {
        if (!wcsncmp(*variables, L"GIT_", 4)) command[length++] = utf8(*variables);
    }
    command[length++] = "git";
    for (int at = 1; at < count && length < 4095; at++) {
        has_paths |= !wcscmp(words[at], L"rev-parse");
        command[length++] = for_host(words[at]);
    }
    LONG(WINAPI * spawn)(char **, int) = wine("ntdll", "__wine_unix_spawnvp");
    int status = spawn(command, TRUE);
    relay(out, stdout, has_paths);
    relay(err, stderr, 0);
    return status;
}
