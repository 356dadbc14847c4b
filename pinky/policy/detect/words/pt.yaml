# Portuguese.
verb: first
verb_endings: [ar/e, uir/ua, over/ova, agar/ague]
pay: [pagar, pague, comprar, compre, vender, transferir, =sacar, levantar dinheiro, depositar,
  recarregar, doar, investir, apostar, enviar dinheiro, enviar pix, fazer pix, fazer pedido,
  fazer o pedido, fazer pagamento, efetuar pagamento, realizar pagamento, fechar pedido,
  finalizar pedido, finalizar compra, finalizar a compra, finalizar encomenda, finalizar pagamento,
  concluir pedido, concluir compra, concluir pagamento, confirmar pedido, confirmar compra,
  confirmar a compra, confirmar pagamento, confirmar encomenda, confirmar transferência,
  adicionar saldo, adicionar crédito, adicionar dinheiro, carregar saldo, fazer doação,
  fazer uma doação, fazer transferência]
commit: [pedir, peça agora, encomendar, reservar, confirmar, publicar, postar, assinar, assine,
  subscrever, contratar, solicitar, submeter, agendar, autorizar, denunciar, candidatar-se, votar,
  inscrever-se]
priced: [resgatar, converter, trocar, alugar, renovar, desbloquear, obter, ativar, chamar]
form: [cadastrar, cadastre-se, registar, criar, criar conta, salvar]
remove: [excluir, apagar, remover, eliminar, esvaziar, deletar, deixar de seguir, sair do grupo,
  sair da conta, terminar sessão, encerrar conta, limpar conversa, limpar histórico, limpar dados,
  mover para a lixeira, cancelar assinatura, cancelar corrida, bloquear contato, bloquear usuário,
  denunciar grupo, sobrescrever, bloquear número, bloquear números, bloquear contacto,
  bloquear utilizador, abandonar grupo, deixar grupo, cancelar inscrição, anular subscrição,
  desvincular]
send: [enviar, reenviar, mandar]
reply: [responder, comentar, compartilhar, partilhar]
call: [=ligar, ligar para, ligar agora, telefonar, =chamar, =chamada, chamada de voz,
  chamada de vídeo, videochamada, ligação de voz, ligação de vídeo, discar, marcar número,
  chamada no]
phone: [telefone]
install: [instalar, desinstalar]
store: [obter, atualizar]
link: [abrir no navegador, abrir link, acessar o site]
paste: [colar]
proceed: [continuar, próximo, seguinte, avançar, prosseguir, concluir, concluído, pronto]
agree: [sim, aceitar, concordo, concordar]
decline: [não, agora não, voltar, fechar, pular]
warning: [tem certeza, tem a certeza, não pode ser desfeita]
slide: [deslize para, arraste para]
slide_up: [deslize para cima para]
harmless: [adicionar, carrinho, sacola, alterar, endereço, morada, cupom, compartilhar, partilhar,
  salvar, entrar, entendi, continuar comprando, comprar novamente, pedir novamente,
  total dos produtos]
tab: [início, conta, guia]
place: [histórico, configurações, definições, detalhes, opções]
filler: [agora, já, tudo, ir para, quero, botão]
join: [e]
negation: [não, como]
total: [valor total, valor a pagar, você paga, você pagará]
sum: [valor, quantia, montante]
secret: [senha, palavra-passe, código de verificação, código de segurança, código de acesso,
  código de confirmação, número do cartão, frase de recuperação, código sms, palavra passe,
  número de cartão]
code: [código]
code_sign: [enviamos, verificação]
plain: [cupom, cupão, desconto, convite, indicação, cep, usuário, utilizador, nome, telefone,
  telemóvel, endereço, cidade, observação, observações, assunto, esqueci minha senha,
  esqueceu a senha]
search: [pesquisar, pesquisa, pesquise, procurar, busque]
composer: [mensagem, comentário]
trifle: [termo de pesquisa, termo de busca, pesquisa]
