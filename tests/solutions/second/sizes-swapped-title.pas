program mines;
var
  a: array[0..101, 0..101] of integer;
  s: string;
  n, m, i, j, t: integer;
begin
  t := 0;
  readln(n, m);
  while n > 0 do
  begin
    fillchar(a, sizeof(a), 0);
    for i := 1 to n do
    begin
      readln(s);
      for j := 1 to m do a[i, j] := ord(s[j] = '*');
    end;
    if t > 0 then writeln;
    inc(t);
    writeln('Field#', t, ':');
    for i := 1 to m do
    begin
      for j := 1 to n do
        if a[i, j] = 1 then write('*')
        else write(a[i-1, j-1] + a[i-1, j] + a[i-1, j+1] + a[i, j-1] + a[i, j+1] + a[i+1, j-1] + a[i+1, j] + a[i+1, j+1]);
      writeln;
    end;
    readln(n, m);
  end;
end.
