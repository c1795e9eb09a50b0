# Written by `cargo xtask kernels`.
lw $6, 0($4)
lw $5, 4($4)
move $2, $0
move $3, $0
move $10, $7
lui $7, 7
ori $11, $7, 65528
112:
addu $7, $6, $10
lw $9, 0($7)
nop
subu $7, $9, $5
bltz $7, 182f
nop
192:
move $3, $10
and $10, $9, $11
bne $10, $0, 112b
nop
132:
jr $31
addiu $29, $29, 0
182:
addu $8, $4, $2
addiu $2, $2, 4
xori $7, $2, 128
beq $7, $0, 132b
sw $3, 36($8)
b 192b
nop
