# Spanish, with a little Catalan.
verb: first
verb_endings: [ar/e, inar/ina, orrar/orra, alar/ala, izar/iza, ear/ea, uitar/uita, ir/a]
pay: [pagar, paga, pague, comprar, =compra ahora, compra ya, cómpralo, vender, transferir,
  retirar dinero, retirar fondos, depositar, recargar, donar, abonar, invertir, apostar,
  enviar dinero, enviar pedido, hacer pedido, hacer el pedido, realizar pedido, realizar el pedido,
  realizar pago, realizar el pago, realizar compra, confirmar pedido, confirmar el pedido,
  confirmar compra, confirmar la compra, confirmar pago, confirmar el pago, confirmar transferencia,
  finalizar compra, finalizar la compra, finalizar pedido, completar compra, completar pedido,
  completar pago, añadir saldo, agregar saldo, añadir fondos, agregar fondos, añadir dinero,
  ingresar dinero, cargar saldo, hacer una donación, efectuar pago, efectuar el pago]
commit: [pedir, ordenar ahora, reservar, =reserva ahora, confirmar, confirma, publicar, suscribirse,
  suscribirme, suscribir, suscríbete, contratar, tramitar pedido, solicitar, autorizar, aprobar,
  pujar, denunciar, =reportar, postularme, votar]
priced: [canjear, convertir, intercambiar, reclamar, alquilar, rentar, renovar, desbloquear,
  obtener, mejorar, unirse, retirar, ordenar, activar]
form: [registrarse, registrarme, regístrate, crear, crear cuenta, guardar, subir]
remove: [eliminar, borrar, quitar, suprimir, descartar, vaciar, =bloquear, dejar de seguir,
  darse de baja, cerrar sesión, cerrar cuenta, salir del grupo, mover a la papelera,
  cancelar pedido, cancelar reserva, cancelar suscripción, cancelar viaje, suprimeix, esborra,
  bloquear contacto, bloquear usuario, denunciar grupo, sobrescribir, sobreescribir, remover,
  bloquear número, bloquear números, bloquear cuenta, abandonar grupo, abandonar el grupo,
  dejar el grupo, salir de la cuenta, salir de tu cuenta, limpiar chat, limpiar historial,
  desuscribirse, anular suscripción, desvincular]
send: [enviar, envía, mandar, reenviar mensaje, volver a enviar]
reply: [responder, comentar, compartir]
call: [llamar, =llamada, videollamada, llamada de voz, marcar número]
phone: [teléfono]
install: [instalar, desinstalar]
store: [obtener, actualizar]
link: [abrir en el navegador, abrir enlace, =sitio web, visitar sitio]
paste: [pegar, autocompletar]
proceed: [continuar, siguiente, listo, finalizar, terminar, hecho]
agree: [sí, =si, aceptar, acepto, de acuerdo, vale, permitir]
decline: [cancelar, ahora no, atrás, volver, cerrar, omitir, más tarde]
warning: [estás seguro, está seguro, seguro que, no se puede deshacer]
slide: [desliza para, deslice para, deslizar para]
slide_up: [desliza hacia arriba para]
harmless: [ver, mostrar, añadir, agregar, carrito, cesta, editar, cambiar, filtrar, filtros,
  aplicar, resultados, mapa, dirección, cupón, compartir, guardar, contactar, iniciar sesión,
  entendido, seguir comprando, volver a comprar, volver a pedir, borrar filtros, total de productos,
  restaurar compras, reproducir, vista previa]
tab: [inicio, perfil, cuenta, pestaña]
place: [historial, ajustes, configuración, método, detalles, opciones, estado]
filler: [ahora, ya, todo, ir a, quiero, definitivamente, permanentemente, por, botón]
join: [y]
negation: [cómo, sin]
total: [a pagar, importe total, pagas, importe final]
sum: [importe, monto, cuánto]
secret: [contraseña, clave, código de verificación, código de seguridad, código de acceso,
  código de confirmación, número de tarjeta, número de la tarjeta, frase de recuperación, nip,
  código sms, código de sms]
code: [código]
code_sign: [enviamos, enviado, reenviar, dígitos, verificación]
plain: [cupón, promocional, descuento, invitación, referido, código postal, correo, usuario, nombre,
  teléfono, celular, dirección, ciudad, nota, asunto, olvidaste tu contraseña]
search: [buscar, busca, búsqueda, palabra clave, a dónde vas]
composer: [mensaje, comentario, respuesta]
trifle: [filtro, filtros, término de búsqueda, búsqueda, los filtros]
