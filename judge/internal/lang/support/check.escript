%% Compiles an Erlang answer whatever its file is called; erlc insists that it be named after its module.
main([Source, Beam]) ->
    case compile:file(Source, [binary, report]) of
        {ok, _, Code} -> ok = file:write_file(Beam, Code);
        _ -> halt(1)
    end.
